import { Command, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf, UserError } from '../contract/errors.ts';
import { effortSchema, modelApiSchema } from '../contract/settings.ts';
import { useMachineProxy } from '../runs/machine-proxy.ts';
import { permissionModeOption, positiveInteger, repeatable, withRunOptions } from './options.ts';

const USAGE_ERROR = 2;

const GITHUB_COMMANDS = {
  fix: 'fix an issue, or mend a pull request',
  review: 'review a pull request',
  investigate: 'diagnose a failed workflow run or pull request',
};

const FIRST_STEPS = `
To set a repository up, run "pullwright init" in it, then "pullwright doctor".
The model needs OPENAI_API_KEY or ANTHROPIC_API_KEY. A command with a URL also needs GITHUB_TOKEN.`;

// Each command is loaded when it is called, which keeps start-up short.
const program = new Command('pullwright')
  .description(manifest.description)
  .version(manifest.version)
  // With their arguments, the commands would leave no room for a description in 80 columns.
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .addHelpText('after', FIRST_STEPS)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : USAGE_ERROR));

const exitWith = (code: number) => {
  process.exitCode = code;
};

withRunOptions(program.command('run'))
  .description('work on a task in a local folder')
  .argument('[task...]', 'what to do; "-" reads it from standard input')
  .option('--workdir <folder>', 'where to work (default: here)')
  .option('--resume [thread]', "continue a thread, or this folder's latest")
  .option('--image <path>', 'show the model an image; repeatable', repeatable)
  .option('--file <path>', 'show the model a text file; repeatable', repeatable)
  .option('--output-schema <path>', 'a JSON Schema that the final message must match')
  .action(async (task, options) => exitWith(await (await import('./commands/run.ts')).runCommand(task, options)));

for (const task of ['fix', 'review', 'investigate'] as const) {
  withRunOptions(program.command(task))
    .description(GITHUB_COMMANDS[task])
    .argument('<url>', 'its address on GitHub')
    .argument('[hint...]', 'words for the model')
    .option('--dry-run', 'print the result and publish nothing')
    .action(async (url, hint, options) =>
      exitWith(await (await import('./commands/on-github.ts')).gitHubCommand(task, url, hint, options)),
    );
}

program
  .command('verify')
  .description("prove this folder's change with its tests and checks; no model")
  .option('--base <ref>', 'what to compare with (default: the default branch)')
  .option('--workdir <folder>', 'where the change is (default: here)')
  .option('--no-setup', "use the folder's installed dependencies as they are")
  .addOption(permissionModeOption())
  .option('--json', 'print the verdict and the receipt as JSON')
  .action(async (options) => exitWith(await (await import('./commands/verify.ts')).verifyCommand(options)));

program
  .command('replay')
  .description("give each of this repository's last commits its verdict")
  .option('--last <count>', 'how many commits', positiveInteger, 10)
  .option('--workdir <folder>', 'the repository (default: here)')
  .option('--agent', 'have the model make each proven commit again, and judge its work')
  .option('--model <name>', 'override the model setting')
  .addOption(new Option('--effort <level>', 'override the effort setting').choices(effortSchema.options))
  .option('--base-url <url>', "the model's server")
  .addOption(new Option('--model-api <api>', 'the API that it speaks').choices(modelApiSchema.options))
  .option('--json', 'print one line a commit')
  .action(async (options) => exitWith(await (await import('./commands/replay.ts')).replayCommand(options)));

program
  .command('logs')
  .description('cut CI logs down to the lines that explain the failure')
  .argument('<file...>', 'plain or gzipped logs; "-" is standard input')
  .option('--tokens <count>', 'the budget for each log', positiveInteger, 4000)
  .option('--json', 'print one {"file", "excerpt"} line a file')
  .action(async (files, options) => exitWith(await (await import('./commands/logs.ts')).logsCommand(files, options)));

program
  .command('init')
  .description('write the workflows and a settings file for this repository')
  .option('--workdir <folder>', 'the repository (default: here)')
  .option('--action <owner/repo@ref>', 'where the workflows get Pullwright from')
  .option(
    '--with <workflows>',
    'also write these, repeated or separated by commas: verify, review, chore, ci',
    repeatable,
  )
  .option('--force', 'replace workflows that exist; a settings file is never replaced')
  .action(async (options) => exitWith(await (await import('./commands/init.ts')).initCommand(options)));

program
  .command('doctor')
  .description('check that this machine and repository are ready')
  .option('--workdir <folder>', 'the repository (default: here)')
  .option('--quick', 'do not run setup and the checks')
  .action(async (options) => exitWith(await (await import('./commands/doctor.ts')).doctorCommand(options)));

program
  .command('usage')
  .description('show spend, verdicts and merges by repository and month')
  .argument('[repository...]', "as owner/name (default: this clone's, or all of the server's)")
  .option('--server <url>', 'ask this server, with $PULLWRIGHT_API_TOKEN, in place of GitHub')
  .option('--months <count>', 'how many months, this one included', positiveInteger, 3)
  .addOption(new Option('--csv', 'print CSV').conflicts('json'))
  .option('--json', 'print JSON')
  .action(async (names, options) => exitWith(await (await import('./commands/usage.ts')).usageCommand(names, options)));

program
  .command('serve')
  .description('serve the GitHub App and the run API')
  .option('--register', 'register a new GitHub App from the browser, then exit')
  .action(async (options) => exitWith(await (await import('./commands/serve.ts')).serveCommand(options)));

program
  .command('worker')
  .description('carry out runs from the PostgreSQL queue at $DATABASE_URL')
  .action(async (options) => exitWith(await (await import('./commands/serve.ts')).workerCommand(options)));

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit());

try {
  await program.hook('preAction', () => useMachineProxy(process.env)).parseAsync();
} catch (error) {
  console.error(error instanceof UserError || !process.env.PULLWRIGHT_DEBUG ? messageOf(error) : error);
  exitWith(1);
}
