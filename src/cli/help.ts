const WHAT_IT_IS = 'carddav-mcp lets an assistant find, read and keep your contacts on a CardDAV server.';

/** For a person who starts the server in a terminal, where it would wait in silence. */
export const GREETING = `${WHAT_IT_IS}
It is an MCP server, which your assistant starts by itself.

  carddav-mcp setup    connects your contacts to your assistant
  carddav-mcp --help   shows the other commands

`;

export const HELP = `${WHAT_IT_IS}

Usage:
  carddav-mcp setup           sign in, and add the server to your assistant
      --host NAME             claude-desktop, claude-code, codex, gemini, opencode, cursor or vscode
      --name NAME             add a further account, such as work, beside the first
      --no-history            keep no undo history and no index on disk
      --yes                   ask nothing, and take the settings from the environment
  carddav-mcp doctor          check settings, TLS, sign-in and discovery, step by step
  carddav-mcp export [BOOK]   write every card as stored; BOOK is an id, a path or a last path segment
      --output FILE           to this file, instead of standard output
      --group NAME            only the members of a group or category
      --format csv            a row for each contact, for a mail merge; the default for FILE.csv
  carddav-mcp history         open the recent changes in your browser, to undo them
  carddav-mcp                 serve MCP on standard input and output
  carddav-mcp --demo          the same over a built-in book of invented people; needs no account
  carddav-mcp --help | --version

Without CARDDAV_URL, doctor, export and history use the account that setup saved:
      --name NAME             which one, if there are several; the one without a name is "default"
      --host NAME             whose entry, if your assistants have different ones

Settings come from the environment:
  CARDDAV_URL                 the server's root, or one address book's URL
  CARDDAV_USERNAME, CARDDAV_PASSWORD or CARDDAV_PASSWORD_COMMAND
  CARDDAV_TOKEN or CARDDAV_TOKEN_COMMAND, instead of those
  CARDDAV_READ_ONLY=true      leave out the tools that write
  CARDDAV_ADDRESSBOOKS        the only books in reach, comma-separated
  CARDDAV_STATE_DIR           keep the undo history and the index in this folder
  CARDDAV_DEBUG=true          print a line for each call and request on standard error

docs/configure.md in the project's repository has every variable.
`;
