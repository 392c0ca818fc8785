import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';

export const canSeeSockets = existsSync('/proc/self/net/tcp');

/** The TCP addresses on which a process listens, as Linux reports them. One of IPv6 stays in hexadecimal. */
export function listeningAddresses(pid: number) {
  const files = readdirSync(`/proc/${pid}/fd`).map((fd) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`);
    } catch {
      return 'closed meanwhile';
    }
  });
  return [`/proc/${pid}/net/tcp`, `/proc/${pid}/net/tcp6`]
    .filter((table) => existsSync(table))
    .flatMap((table) => readFileSync(table, 'utf8').trim().split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .filter((columns) => columns[3] === '0A' && files.includes(`socket:[${columns[9]}]`))
    .map(([, local]) => {
      const [host, port] = local.split(':');
      return `${host.length === 8 ? Buffer.from(host, 'hex').reverse().join('.') : host}:${parseInt(port, 16)}`;
    });
}
