import { showStatus } from "./dom.ts";
import { PlayPage } from "./play_page.ts";
import { startViewerPage } from "./viewer_page.ts";

async function startPage(): Promise<void> {
  const viewer = document.getElementById("viewer");
  await (viewer ? startViewerPage(viewer) : new PlayPage().startPage());
}

startPage().catch((error: Error) => showStatus(error.message));
