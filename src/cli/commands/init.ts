export async function initCommand(_options: object): Promise<number> {
  throw new Error('Not built yet.');
}
