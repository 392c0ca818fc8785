import { describe, test } from 'vitest';
import { SERVERS } from '../servers/table.ts';
import { available } from '../servers/installed.ts';
import { vcard } from '../support/account.ts';
import { expectTripsOfWrites } from '../tools/writes/trips.ts';
import { useServer } from './rig.ts';

// One server after another, since a count waits until this file's programs are idle.
for (const server of SERVERS) {
  describe.runIf(available(server.name))(server.name, () => {
    const rig = useServer(server);
    test('a create takes 3 trips, an update or a delete 4 and a move 8', { timeout: 180_000 }, async () => {
      await rig().fill({ 'ada.vcf': vcard('Ada Lovelace') });
      // SOGo reports a change again until its second has passed. And it reuses ETags, so what we wrote is fetched anew.
      const [pauseMs, extraTrips] = server.quirks.syncsBySecond ? [1100, 1] : [0, 0];
      await expectTripsOfWrites(rig().running, pauseMs, extraTrips);
    });
  });
}
