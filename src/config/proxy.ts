// Whether the server is reached through a proxy. There is one origin, so this is decided once, at the start.
import { BlockList, isIP } from 'node:net';
import { say } from '../messages/message.ts';
import { badSetting, type Environment } from './variables.ts';

/** The proxy for an https:// server. Its URL may hold a password, so it is never printed. */
export function readProxy(environment: Environment, server: URL): URL | undefined {
  const text = environment.HTTPS_PROXY?.trim();
  const exceptions = environment.NO_PROXY?.toLowerCase().split(/[\s,]+/) ?? [];
  if (!text || exceptions.some((entry) => covers(entry, server))) return undefined;

  const proxy = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (proxy && /^https?:$/.test(proxy.protocol) && proxy.href.endsWith(`${proxy.host}/`)) return proxy;
  throw badSetting(
    say`HTTPS_PROXY is not the address of an HTTP proxy, such as http://proxy.example.org:3128 (percent-encode a password in it). Correct it, or add the host of CARDDAV_URL to NO_PROXY.`,
  );
}

/** An entry is `*`, a domain with its subdomains, or an IP address, each perhaps with a port; or an IP range. */
function covers(entry: string, { hostname, port }: URL): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  const [, network, bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (network) return isInRange(address, network, Number(bits));
  const name = entry.replace(/^\*?\./, '');
  const spellings = [hostname, address, `${hostname}:${port || 443}`];
  return name === '*' || spellings.some((host) => host === name || host.endsWith(`.${name}`));
}

function isInRange(address: string, network: string, bits: number): boolean {
  const version = isIP(address);
  if (!version || isIP(network) !== version || bits > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const range = new BlockList();
  range.addSubnet(network, bits, family);
  return range.check(address, family);
}
