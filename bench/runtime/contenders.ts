// The two programs, installed as users install them, and how each is set to work.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { MODEL_KEY } from '../../tests/fakes/model.ts';

/** The model for which Codex offers direct tools, as Pullwright does. */
const MODEL = 'gpt-5.5';

const codexConfig = (url) => `
model = "${MODEL}"
model_provider = "scripted"
approval_policy = "never"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { apps = false, plugins = false, daemon_updates = false }
model_providers.scripted = { name = "scripted", base_url = "${url}", env_key = "OPENAI_API_KEY", wire_api = "responses" }
`;

export async function install(folder) {
  const project = join(import.meta.dirname, '../..');
  const { stdout: tarball } = await execa('npm', ['pack', '--silent', project], { cwd: folder });
  await execa('npm', ['install', '--prefix', folder, `./${tarball}`, '@openai/codex'], { cwd: folder });
}

async function megabytesOf(path) {
  const { stdout } = await execa('du', ['--summarize', '--bytes', path]);
  return Number.parseInt(stdout, 10) / 1e6;
}

export async function contenders(folder) {
  const installed = (path) => join(folder, 'node_modules', path);
  const launch = (name, args, { cwd, home, tmp }, env) =>
    execa(installed(`.bin/${name}`), args, {
      cwd,
      stdin: 'ignore',
      reject: false,
      timeout: 120_000,
      extendEnv: false,
      env: { PATH: process.env.PATH, HOME: home, TMPDIR: tmp, OPENAI_API_KEY: MODEL_KEY, ...env },
    });

  const pullwright = {
    megabytes: await megabytesOf(installed('pullwright/dist')),
    prepare: async () => {},
    start: (task, place, { resume } = {}) =>
      launch('pullwright', ['run', task, '--json', '--model', MODEL, ...(resume ? ['--resume'] : [])], place, {
        OPENAI_BASE_URL: place.url,
      }),
  };
  const codex = {
    version: (await execa(installed('.bin/codex'), ['--version'])).stdout,
    megabytes: await megabytesOf(installed('@openai')),
    async prepare({ home, url }) {
      await mkdir(join(home, '.codex'));
      await writeFile(join(home, '.codex/config.toml'), codexConfig(url));
    },
    start: (task, place, { resume, keep = resume } = {}) =>
      launch(
        'codex',
        ['exec', ...(resume ? ['resume', '--last'] : []), '--json', ...(keep ? [] : ['--ephemeral']), task],
        place,
      ),
  };
  return [pullwright, codex];
}
