// Desktop dialogs for CARDDAV_CONFIRM_COMMAND. `setup` writes them to files, and docs/asking.md shows them.

export interface ConfirmScript {
  /** The program that shows the dialog. */
  program: string;
  fileName: string;
  text: string;
  /** The value of CARDDAV_CONFIRM_COMMAND for the script at this absolute path. */
  command(path: string): string;
}

function runWithShell(path: string): string {
  return `/bin/sh '${path.replaceAll("'", String.raw`'\''`)}'`;
}

/** By `process.platform`. Each passes the question on as data, and approves only on a deliberate yes. */
export const CONFIRM_SCRIPTS = {
  linux: {
    program: 'zenity',
    fileName: 'confirm.sh',
    text: `#!/bin/sh
# Hosts drop the locale, and without one zenity refuses text that is not ASCII.
export LC_ALL=C.UTF-8
exec zenity --question --no-markup --default-cancel --width=640 --title=Contacts \\
  --ok-label='Make this change' --cancel-label=Cancel --text="$CARDDAV_QUESTION"
`,
    command: runWithShell,
  },
  darwin: {
    program: 'osascript',
    fileName: 'confirm.sh',
    text: `#!/bin/sh
exec osascript - "$CARDDAV_QUESTION" <<'END'
on run {question}
  activate
  display dialog question with title "Contacts" buttons {"Cancel", "Make this change"} default button "Cancel" cancel button "Cancel"
end run
END
`,
    command: runWithShell,
  },
  win32: {
    program: 'powershell.exe',
    fileName: 'confirm.ps1',
    text: `$ErrorActionPreference = 'Stop'
Add-Type -AssemblyName System.Windows.Forms
$answer = [System.Windows.Forms.MessageBox]::Show(
  $env:CARDDAV_QUESTION, 'Contacts: make this change?', 'YesNo', 'Question', 'Button2', 'DefaultDesktopOnly')
if ($answer -eq 'Yes') { exit 0 } else { exit 1 }
`,
    command: (path) => `powershell.exe -NoProfile -ExecutionPolicy Bypass -File "${path}"`,
  },
} satisfies Record<string, ConfirmScript>;
