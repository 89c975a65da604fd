// Compiled against the installed package, and never run.

import { type Reply, Slide, SlideError, runScript } from "slide-puzzle";

const engine = new Slide({ flags: ["--seed", "1"] });
export const reply: Reply = await engine.send("solve", { signal: AbortSignal.timeout(1) });
export const output: string = await runScript("show");
export const code = (error: SlideError): string => error.code;
// @ts-expect-error A command is text.
engine.send(7);
