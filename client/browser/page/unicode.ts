// The browser's side of browser_unicode.cpp.

/** By `TextConversion`. */
export const TEXT_CONVERSIONS: ((text: string) => string)[] = [
  (text) => text.normalize("NFC"),
  (text) => text.normalize("NFKC").toLowerCase(),
  (text) => text.toUpperCase(),
];

/** By the bit number of `CharacterProperty`. */
const PROPERTY_PATTERNS = [
  /[\p{Mn}\p{Me}]/u,
  /[\p{Mn}\p{Me}\p{Cf}]/u,
  // Patterns cannot name East_Asian_Width, so these are its main ranges.
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u,
  /\p{White_Space}/u,
  /(?![\p{Default_Ignorable_Code_Point}\u2800])[\p{L}\p{N}\p{So}]/u,
];

export function getCharacterProperties(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  return PROPERTY_PATTERNS.reduce((bits, pattern, bit) => bits | (Number(pattern.test(character)) << bit), 0);
}
