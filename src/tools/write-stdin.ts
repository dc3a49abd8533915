import { z } from 'zod';
import { ToolRefusal } from '../agent/toolbox.ts';
import { yieldTimeSchema } from './sessions.ts';
import { defineTool } from './tool.ts';

const INTERRUPT = '\u0003';
const ANSWER_MS = 1000;
const POLL_MS = 60_000;

export const writeStdin = defineTool({
  name: 'write_stdin',
  group: 'shell',
  description: 'Type into a session, or wait for it with no chars. Returns new output. \\u0003 interrupts.',
  input: z.object({ session_id: z.coerce.number(), chars: z.string().default(''), yield_time_ms: yieldTimeSchema }),
  acts: true,
  isIndependent: () => false,
  async run({ session_id, chars, yield_time_ms }, { sessions, approvals, signal }) {
    const { cmd, command, tty, takesInput, hosts, exit } = sessions.get(session_id);
    if (chars === INTERRUPT && !exit) {
      await (tty ? command.write(chars) : command.kill());
    } else if (chars && !exit) {
      if (!takesInput)
        throw new ToolRefusal("This command's input is closed. Start it with tty: true to type into it.");
      // What is typed into a shell is a command too, and the session's grant did not cover it.
      await approvals.require({ tool: 'write_stdin', action: chars, reason: `Input for: ${cmd}`, hosts }, signal);
      await command.write(chars);
    }
    return sessions.poll(session_id, yield_time_ms ?? (chars ? ANSWER_MS : POLL_MS), signal);
  },
});
