// Builds the program when npm installs or packs it. Plain JavaScript, because tsx may not be there yet.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const { env } = process;

function npm(...args) {
  const local = ['--global=false', '--location=project'];
  // Standard output may be the protocol's, when a host starts us through npx.
  execFileSync(env.npm_node_execpath, [env.npm_execpath, ...args, ...local], { stdio: ['ignore', 2, 2] });
}

/**
 * For a git URL, npm runs `npm install` in a temporary clone, and then packs the clone. That inner install inherits
 * --global, so it puts a link to the clone where the package belongs. npm would unpack through the link, and then
 * delete the clone with the program in it.
 */
function removeLinkToClone() {
  const isInnerInstall = '_PACOTE_NO_PREPARE_' in env;
  if (isInnerInstall || !basename(process.cwd()).startsWith('git-clone')) return;
  const lib = process.platform === 'win32' ? '' : 'lib';
  const installed = join(env.npm_config_global_prefix ?? '', lib, 'node_modules', env.npm_package_name);
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync('.')) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

// A global install fetches no devDependencies.
if (!existsSync('node_modules/tsx'))
  npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
npm('run', '--silent', 'build');
removeLinkToClone();
