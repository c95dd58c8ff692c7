import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export interface Server {
  /** Of the page. */
  url: string;
  stop(): Promise<void>;
}

function program(): string {
  if (!process.env.FOOTFALL) throw new Error("Set FOOTFALL to the path of the footfall program.");
  return process.env.FOOTFALL;
}

export function footfallSays(...command: string[]): string {
  return execFileSync(program(), command, { encoding: "utf8", stdio: "pipe" });
}

/** Runs `demo` or `serve` on free ports. FOOTFALL_PAGE names another page than the program's own. */
export async function startServer(...command: string[]): Promise<Server> {
  const page = process.env.FOOTFALL_PAGE;
  const ports = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"];
  const server = spawn(program(), [...command, ...ports, ...(page ? ["--page", page] : [])]);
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
    return { url: `${command.includes("--tls-cert") ? "https" : "http"}://${address}/`, stop };
  }
  await closed;
  throw new Error(`The server did not start:\n${log}`);
}
