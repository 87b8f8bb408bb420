// Runs every benchmark, each in a process of its own. `npm run bench -- editor paths` runs just those.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';

const wanted = process.argv.slice(2);
const areas = readdirSync('test/bench')
  .filter((file) => file.endsWith('.bench.js'))
  .map((file) => file.replace('.bench.js', ''))
  .filter((area) => wanted.length === 0 || wanted.includes(area));

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const area of areas) {
  console.log(`\n${area}`);
  const { status } = spawnSync(process.execPath, [`test/bench/${area}.bench.js`], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
