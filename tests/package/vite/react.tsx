// Only React's development build doubles its work under StrictMode, and warns of every mismatch.

import { StrictMode } from "react";
import { createRoot, hydrateRoot } from "react-dom/client";
import { renderToString } from "react-dom/server";
import Game from "./manual/game.js";

const container = document.body.appendChild(document.createElement("main"));
const app = (
  <StrictMode>
    <Game />
  </StrictMode>
);
if (location.search === "?hydrate") {
  container.innerHTML = renderToString(app);
  // The cabinet is running before React comes to it, as on a slow connection.
  await document.querySelector("jog-arcade")?.ready;
  hydrateRoot(container, app);
} else createRoot(container).render(app);
