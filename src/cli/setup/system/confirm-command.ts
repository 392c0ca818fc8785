import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { CONFIRM_SCRIPTS, type ConfirmScript } from '../../../mcp/approval/confirm-scripts.ts';
import { writePrivateFile } from '../../../state/folder.ts';
import type { Step } from '../step.ts';
import { ownFolder } from './folders.ts';
import { findExecutable } from './program.ts';
import { Script } from './script.ts';

export interface ConfirmCommand extends Step {
  command: string;
}

/** This system's desktop dialog, whether the program that shows it is there, and whether a screen is. */
export function desktopDialog(): ConfirmScript & { installed: boolean; hasDesktop: boolean } {
  const { platform, env } = process;
  const dialog = CONFIRM_SCRIPTS[platform === 'darwin' || platform === 'win32' ? platform : 'linux'];
  const hasDesktop = dialog !== CONFIRM_SCRIPTS.linux || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
  return { ...dialog, installed: findExecutable(dialog.program) !== undefined, hasDesktop };
}

export function saveDialog(dialog: ConfirmScript): ConfirmCommand {
  const path = join(ownFolder('config'), dialog.fileName);
  const launcher = saveConfirmCommand(dialog.command(path));
  return {
    command: launcher.command,
    preview: `The desktop dialog is saved as ${path}.`,
    async run() {
      await writePrivateFile(path, dialog.text);
      await launcher.run();
      return `Saved the desktop dialog as ${path}.`;
    },
  };
}

/** Named after the command, so that hosts which were given different ones each keep theirs. */
export function saveConfirmCommand(command: string): ConfirmCommand {
  const script = new Script(`ask-${createHash('sha256').update(command).digest('hex').slice(0, 8)}`);
  return {
    command: script.command,
    preview: `Your confirm command is saved as ${script.path}.`,
    async run() {
      await script.write(command);
      return `Saved your confirm command as ${script.path}.`;
    },
  };
}
