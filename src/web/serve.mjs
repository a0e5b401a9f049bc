// node serve.mjs FOLDER PORT: serves a folder on loopback, as the plainest static host would.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const [folder, port] = process.argv.slice(2);
const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const server = createServer(async (request, response) => {
  try {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = normalize(decodeURIComponent(pathname)).replace(/\/$/, "/index.html");
    const body = await readFile(join(folder, path));
    response.writeHead(200, { "Content-Type": types[extname(path)] ?? "text/plain" }).end(body);
  } catch {
    response.writeHead(404).end("There is no such file.\n");
  }
});

server.on("error", (error) => {
  console.error(`Cannot serve on port ${port} (${error.code}). Try: make web-run PORT=8080`);
  process.exitCode = 1;
});
server.listen(Number(port), "127.0.0.1", () =>
  console.log(`Mino is at http://127.0.0.1:${server.address().port}/`),
);
