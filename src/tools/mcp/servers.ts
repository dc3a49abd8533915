// Offers the listed tools of the MCP servers in the settings. All that a server sends is untrusted.
import { hash } from 'node:crypto';
import {
  type CallToolResult,
  Client,
  type jsonSchemaValidator,
  type Tool as ServerTool,
} from '@modelcontextprotocol/client';
import { z } from 'zod';
import { ToolRefusal, type ToolResult } from '../../agent/toolbox.ts';
import { asData } from '../../agent/untrusted.ts';
import { messageOf } from '../../contract/errors.ts';
import type { Emit } from '../../contract/events.ts';
import type { McpServer } from '../../contract/settings.ts';
import { capTokens } from '../../model/tokens.ts';
import type { Sandbox } from '../../sandbox/types.ts';
import { OUTPUT_TOKENS } from '../output.ts';
import type { Tool } from '../tool.ts';
import { SandboxTransport } from './transport.ts';

const START_MS = 30_000;
const CALL_MS = 120_000;
const LONGEST = { name: 64, description: 1500, schema: 16_000, image: 5 * 2 ** 20 };
const MOST_IMAGES = 4;

/** A server's schema is never run on the host, where a pattern in it could stall the process. */
const NO_VALIDATION: jsonSchemaValidator = {
  getValidator: () => (input) => ({ valid: true, data: input as never, errorMessage: undefined }),
};

export interface McpServers {
  tools: Tool[];
  close(): Promise<void>;
}

interface McpContext {
  sandbox: Sandbox;
  emit: Emit;
  signal: AbortSignal;
}

/** Never fails for a server's sake: one that does not start is named in a notice, and has no tools. */
export async function startMcpServers(settings: Record<string, McpServer>, context: McpContext): Promise<McpServers> {
  const servers = Object.entries(settings).map(([name, server]) => new Server(name, server, context));
  const tools = await Promise.all(servers.map((server) => server.start()));
  return { tools: tools.flat(), close: async () => void (await Promise.all(servers.map((server) => server.close()))) };
}

class Server {
  readonly #name: string;
  readonly #listed: readonly string[];
  readonly #context: McpContext;
  readonly #transport: SandboxTransport;
  readonly #client = new Client({ name: 'pullwright', version: '1' }, { jsonSchemaValidator: NO_VALIDATION });

  constructor(name: string, { command, tools }: McpServer, context: McpContext) {
    this.#name = name;
    this.#listed = [...new Set(tools)];
    this.#context = context;
    this.#transport = new SandboxTransport(context.sandbox, command);
  }

  async start(): Promise<Tool[]> {
    const deadline = AbortSignal.timeout(START_MS);
    const options = { signal: AbortSignal.any([this.#context.signal, deadline]) };
    try {
      await this.#client.connect(this.#transport, options);
      const { tools } = await this.#client.listTools(undefined, options);
      return this.#listed.flatMap((name) => this.#offer(name, tools));
    } catch (error) {
      const reason = deadline.aborted ? `It did not answer in ${START_MS / 1000} s.` : this.#reasonFor(error);
      if (!this.#context.signal.aborted)
        this.#notice(`did not start, so the model worked without its tools. ${reason}`);
      await this.close();
      return [];
    }
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  #notice(text: string): void {
    this.#context.emit('run.notice', { text: `The MCP server "${this.#name}" ${text}` });
  }

  #reasonFor(error: unknown): string {
    return this.#transport.failure ?? messageOf(error).slice(0, LONGEST.description);
  }

  #offer(listed: string, offered: readonly ServerTool[]): Tool[] {
    const tool = offered.find(({ name }) => name === listed);
    if (!tool) {
      const names = offered.map(({ name }) => name).join(', ');
      this.#notice(`has no tool "${listed}". It has: ${names.slice(0, LONGEST.description)}.`);
      return [];
    }
    const { $schema: _, properties = {}, ...rest } = tool.inputSchema;
    const parameters = { ...rest, properties };
    if (JSON.stringify(parameters).length > LONGEST.schema) {
      this.#notice(`describes "${listed}" in over ${LONGEST.schema} characters, so that tool was left out.`);
      return [];
    }
    const name = toolName(this.#name, listed);
    const offer: Tool<Record<string, unknown>> = {
      name,
      description: (tool.description ?? listed).slice(0, LONGEST.description).toWellFormed(),
      input: z.record(z.string(), z.unknown()),
      externalSchema: parameters,
      acts: true,
      isIndependent: () => false,
      run: async (input, { approvals, signal }) => {
        await approvals.require({ tool: name, action: `${name} ${JSON.stringify(input)}` }, signal);
        return this.#call(listed, input, signal);
      },
    };
    return [offer];
  }

  async #call(name: string, input: Record<string, unknown>, signal: AbortSignal): Promise<ToolResult> {
    const source = `MCP server ${this.#name}`;
    try {
      return await show(source, await this.#client.callTool({ name, arguments: input }, { signal, timeout: CALL_MS }));
    } catch (error) {
      signal.throwIfAborted();
      const { failure } = this.#transport;
      if (failure) this.#notice(`stopped during the run. ${failure}`);
      const advice = failure ? 'The server has stopped. Go on without its tools.' : 'The call failed.';
      throw new ToolRefusal(`${advice}\n${asData(source, this.#reasonFor(error))}`);
    }
  }
}

/** A name that every API takes. */
function toolName(server: string, tool: string): string {
  const name = `mcp__${server}__${tool}`;
  if (/^[\w-]+$/.test(name) && name.length <= LONGEST.name) return name;
  return `${name.replace(/[^\w-]/g, '_').slice(0, LONGEST.name - 7)}_${hash('sha1', name).slice(0, 6)}`;
}

async function show(source: string, { content, structuredContent, isError }: CallToolResult): Promise<ToolResult> {
  const images: string[] = [];
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'resource_link') return `${part.name}: ${part.uri}`;
    if (part.type === 'resource' && 'text' in part.resource) return part.resource.text;
    const isViewable = part.type === 'image' && /^image\/(png|jpeg|gif|webp)$/.test(part.mimeType);
    if (!isViewable || part.data.length > LONGEST.image || images.length === MOST_IMAGES)
      return `[${part.type} left out]`;
    images.push(`data:${part.mimeType};base64,${part.data}`);
    return '[image attached]';
  });
  const { text } = await capTokens(parts.join('\n') || JSON.stringify(structuredContent ?? ''), OUTPUT_TOKENS);
  return { ok: !isError, text: asData(source, text), ...(images.length > 0 && { images }) };
}
