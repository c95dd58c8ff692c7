import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export interface Demo {
  /** Of the page. */
  url: string;
  stop(): Promise<void>;
}

/** Runs `footfall demo` on free ports. FOOTFALL names the program, and FOOTFALL_PAGE another page than its own. */
export async function startDemo(...options: string[]): Promise<Demo> {
  const { FOOTFALL: program, FOOTFALL_PAGE: page } = process.env;
  if (!program) throw new Error("Set FOOTFALL to the path of the footfall program.");
  const ports = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"];
  const server = spawn(program, ["demo", ...options, ...ports, ...(page ? ["--page", page] : [])]);
  await once(server, "spawn");
  const closed = once(server, "close");
  const interrupt = (): void => void server.kill("SIGINT");
  process.once("exit", interrupt);
  let log = "";
  server.stderr.on("data", (text: Buffer) => (log += text.toString()));
  for await (const line of createInterface(server.stdout)) {
    const address = /^listening .*http=(\S+)/.exec(line)?.[1];
    if (!address) continue;
    server.stdout.resume();
    const stop = async (): Promise<void> => {
      process.off("exit", interrupt);
      interrupt();
      await closed;
    };
    return { url: `http://${address}/`, stop };
  }
  await closed;
  throw new Error(`The demo did not start:\n${log}`);
}
