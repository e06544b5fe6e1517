// The replay viewer on a run's page.
import { showActionButtons } from "./action_bar.ts";
import { getElement, showStatus } from "./dom.ts";
import { startFrameLoop } from "./frame_loop.ts";
import { GameModule } from "./game_module.ts";
import { listenToKeyboard } from "./keyboard_input.ts";
import { Stage } from "./stage.ts";
import { loadGame, startGame } from "./startup.ts";
import { PageStorage } from "./storage.ts";

/** The other keys scroll the page. */
const VIEWER_KEYS = ["Space", "Left", "Right", ",", "."];

interface StoredRun {
  run_id: string;
  name: string;
  replay_hex: string;
}

async function fetchRuns(raceId: string): Promise<StoredRun[]> {
  let response: Response;
  let body: { runs: StoredRun[]; error?: string };
  try {
    // Relative to the origin, since a request must not repeat a password that is in the page's address.
    response = await fetch(`${location.origin}/api/v1/races/${encodeURIComponent(raceId)}/replays`);
    body = await response.json();
  } catch (error) {
    throw new Error("The replay could not be loaded from the server. Check your connection, and reload the page.", { cause: error });
  }
  if (!response.ok) throw new Error(`The replay could not be loaded: ${body.error}`);
  return body.runs;
}

function addReplays(game: GameModule, runs: StoredRun[], focusedId: string): void {
  const focusedRun = runs.find((run) => run.run_id === focusedId);
  if (!focusedRun) throw new Error("This run has been removed.");
  for (const run of [focusedRun, ...runs.filter((rival) => rival !== focusedRun)]) {
    try {
      game.throwIfFailed(game.exports.addReplay(game.createString(run.name), game.createString(run.replay_hex)));
    } catch (error) {
      throw new Error(`The replay of ${run.name} cannot be played: ${(error as Error).message}.`, { cause: error });
    }
  }
}

export async function startViewerPage(root: HTMLElement): Promise<void> {
  showStatus("Loading the replay…");
  const game = new GameModule();
  const stage = new Stage(getElement("stage"), game);
  const [runs] = await Promise.all([
    fetchRuns(root.dataset.race!),
    loadGame(game, root, {
      stage,
      storage: new PageStorage(null),
      showPageModel: ({ actions }) => showActionButtons(getElement("actions"), actions.filter(({ name }) => name !== "back"), game),
    }),
  ]);
  addReplays(game, runs, root.dataset.run!);
  startGame(game);
  showStatus("");
  getElement("player").hidden = false;

  const slider = root.querySelector("input")!;
  slider.oninput = () => game.exports.seekTimeline(slider.valueAsNumber);
  listenToKeyboard(game, (name) => VIEWER_KEYS.includes(name));
  stage.observeSize();
  startFrameLoop((timestamp) => {
    game.exports.update(timestamp);
    stage.drawFrame();
    const progress = game.exports.getPlaybackProgress();
    if (slider.valueAsNumber !== progress) slider.valueAsNumber = progress;
  });
}
