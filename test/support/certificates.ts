import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Gives a maker of self-signed certificates for 127.0.0.1, whose files last as long as the enclosing suite. */
export function useCertificates() {
  let folder: string | undefined;
  afterAll(() => folder && rmSync(folder, { recursive: true }));

  return (name: string, { passphrase = '' } = {}) => {
    const base = join((folder ??= mkdtempSync(join(tmpdir(), 'carddav-mcp-certificates-'))), name);
    const [cert, key, both] = [`${base}.crt`, `${base}.key`, `${base}.pem`];
    const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 2 -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1`;
    const lock = passphrase ? ['-passout', `pass:${passphrase}`] : ['-nodes'];
    execFileSync('openssl', [...options.split(' '), ...lock, '-keyout', key, '-out', cert], {
      stdio: 'ignore',
    });
    writeFileSync(both, readFileSync(key, 'utf8') + readFileSync(cert, 'utf8'));
    return { cert, key, both };
  };
}
