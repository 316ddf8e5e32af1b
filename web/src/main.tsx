import { createRoot } from "react-dom/client";
import { keepToken } from "./api.ts";
import { App } from "./app.tsx";
import { startPulse } from "./live.ts";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/memory.css";
import "./styles/views.css";

keepToken();
startPulse();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
