import { createRoot } from "react-dom/client";
import { keepToken } from "./api.ts";
import { App } from "./app.tsx";
import { askEarly, startPulse } from "./live.ts";
import { listAt } from "./memory/shelves.ts";
import { currentRoute } from "./route.ts";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/memory.css";
import "./styles/views.css";

keepToken();
if (!currentRoute().view) askEarly("shelf", listAt(currentRoute()));
startPulse();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
