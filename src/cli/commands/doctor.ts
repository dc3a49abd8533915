export async function doctorCommand(_options: object): Promise<number> {
  throw new Error('Not built yet.');
}
