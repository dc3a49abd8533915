// An endpoint with a person, or another program, in the model's seat.
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { call, say, startModel } from '../tests/fakes/model.ts';

const replySchema = z
  .array(
    z.union([
      z.strictObject({ say: z.string() }).transform((item) => say(item.say)),
      z.strictObject({ call: z.string(), args: z.unknown() }).transform((item) => call(item.call, item.args)),
    ]),
  )
  .min(1);

const textOf = (content) => [content].flat().map((part) => part.text ?? (part.image_url ? '[image]' : part));

function show(item) {
  if (item.type === 'function_call_output') return [`===== result\n${textOf(item.output).join('\n')}`];
  return item.role && item.role !== 'assistant' ? [`===== ${item.role}\n${textOf(item.content).join('\n')}`] : [];
}

async function publish(path, text) {
  await writeFile(`${path}.partial`, text);
  await rename(`${path}.partial`, path);
}

async function awaitReply(stem) {
  for (;;) {
    const text = await readFile(`${stem}.reply.json`, 'utf8').catch(() => '');
    try {
      if (text) return replySchema.parse(JSON.parse(text));
    } catch (error) {
      await publish(`${stem}.error.txt`, `Write the reply again. ${error.message}\n`);
    }
    await sleep(100);
  }
}

/** Writes what is new in each request to `N.request.txt`, and answers with what `N.reply.json` comes to hold. */
export async function startRelay(folder) {
  await mkdir(folder, { recursive: true });
  const replies = new Map();
  let shown = 0;

  async function relay({ instructions, tools, input }, stem) {
    const preamble = [
      `===== system\n${instructions}`,
      `===== tools\n${tools.map((tool) => JSON.stringify(tool)).join('\n')}`,
    ];
    // After a compaction the whole conversation is new.
    const fresh = input.slice(input.length > shown ? shown : 0).flatMap(show);
    await publish(`${stem}.request.txt`, `${[...(shown === 0 ? preamble : []), ...fresh].join('\n\n')}\n`);
    shown = input.length;
    return awaitReply(stem);
  }

  // A client that tires of waiting asks again, and must get the same reply.
  return startModel((request) => {
    const key = JSON.stringify(request.input);
    if (!replies.has(key)) replies.set(key, relay(request, join(folder, String(replies.size + 1))));
    return replies.get(key);
  });
}
