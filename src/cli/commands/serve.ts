export async function serveCommand(_options: object): Promise<number> {
  throw new Error('Not built yet.');
}
export async function workerCommand(_options: object): Promise<number> {
  throw new Error('Not built yet.');
}
