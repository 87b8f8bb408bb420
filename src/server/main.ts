// Serves over the transport that the command line names: --node-ipc for VS Code, --stdio for other editors.
import { createConnection } from 'vscode-languageserver/node';
import { serve } from './server.js';

serve(createConnection());
