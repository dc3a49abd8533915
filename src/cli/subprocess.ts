// The entry point of the processes that `serve` and `worker` start. Its argument is its temporary folder.
import { useMachineProxy } from '../runs/machine-proxy.ts';
import { serveJobs } from '../server/subprocess/jobs.ts';

process.env.TMPDIR = process.argv[2];
useMachineProxy(process.env);
serveJobs();
