// Counts down to the scheduled cups. It starts from the server's figure, so the browser's clock may be wrong.
const loadedAt = Date.now();

/** @param {number} seconds */
function formatCountdown(seconds) {
  if (seconds <= 0) return "a moment";
  const days = Math.floor(seconds / 86400);
  return (days > 0 ? `${days} d ` : "") + new Date(seconds * 1000).toISOString().slice(11, 19);
}

setInterval(() => {
  const elapsedSeconds = Math.round((Date.now() - loadedAt) / 1000);
  for (const timer of document.querySelectorAll("[data-seconds-left]")) {
    timer.textContent = formatCountdown(Number(timer.getAttribute("data-seconds-left")) - elapsedSeconds);
  }
}, 1000);
