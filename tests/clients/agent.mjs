// Starts a server as its config says, makes the given calls at once with the SDK's defaults, and prints the results.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [server, calls] = process.argv.slice(2).map((text) => JSON.parse(text));
const client = new Client({ name: "agent", version: "1" });
await client.connect(new StdioClientTransport(server));
const { tools } = await client.listTools();
const results = await Promise.all(calls.map((call) => client.callTool(call)));
await client.close();
console.log(JSON.stringify({ tools, results }));
