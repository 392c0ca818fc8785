export const HELP = `carddav-mcp lets an assistant find, read and keep your contacts on a CardDAV server.

Usage:
  carddav-mcp                 serve MCP on standard input and output
  carddav-mcp --demo          the same over a built-in book of invented people; needs no account
  carddav-mcp doctor          check settings, TLS, sign-in and discovery, step by step
  carddav-mcp export [BOOK]   write every card as stored to standard output;
                              BOOK is an id, a path or a last path segment
  carddav-mcp --help | --version

Settings come from the environment:
  CARDDAV_URL                 the server's root, or one address book's URL
  CARDDAV_USERNAME, CARDDAV_PASSWORD or CARDDAV_PASSWORD_COMMAND
  CARDDAV_TOKEN or CARDDAV_TOKEN_COMMAND, instead of those
  CARDDAV_READ_ONLY=true      leave out the tools that write
  CARDDAV_ADDRESSBOOKS        the only books in reach, comma-separated

docs/configuration.md in the project's repository has every variable.
`;
