// `carddav-mcp history`: the review page's earlier writes and their Undo buttons, without an assistant.
import type { Configuration } from '../config/settings.ts';
import { Pipeline } from '../mcp/pipeline.ts';
import { Failure } from '../messages/failure.ts';
import { say } from '../messages/message.ts';
import { canOpenBrowser } from '../review/browser.ts';
import { withStatus } from './status.ts';

export async function showHistory(configuration: Configuration): Promise<number> {
  if (configuration.settings.stateDir === undefined) {
    throw new Failure(
      'bad_setting',
      say`history needs CARDDAV_STATE_DIR, the folder in which the server keeps its writes. Without it they are forgotten when the server stops. carddav-mcp setup offers one.`,
    );
  }
  if (!canOpenBrowser())
    throw new Failure(
      'unsupported',
      say`history opens a page, and there is no desktop here. Set BROWSER to a browser.`,
    );

  const pipeline = new Pipeline(configuration);
  const interrupted = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  const show = async (): Promise<void> => {
    await withStatus(say`Signing in and finding the address books`, pipeline.account.registry.discover());
    process.stderr.write(
      'Opening the history in your browser. Close its tab, or press Ctrl-C, when you are done.\n',
    );
    await pipeline.review.page.show();
    await pipeline.review.page.untilClosed();
  };
  try {
    await Promise.race([show(), interrupted]);
  } finally {
    await pipeline.close();
  }
  return 0;
}
