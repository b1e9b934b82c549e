/** Starts `rulewright lsp` for YAML files. Every feature is the server's. */

import { commands, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** @type {LanguageClient | undefined} */
let client;

/** @param {import("vscode").ExtensionContext} context */
export function activate(context) {
  const outputChannel = window.createOutputChannel("rulewright", { log: true });
  // One restart waits for the last, so that two servers never run at once.
  let started = start(outputChannel);
  const restart = () => {
    started = started.then(deactivate).then(() => start(outputChannel));
  };
  context.subscriptions.push(
    outputChannel,
    commands.registerCommand("rulewright.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("rulewright.path") && restart()),
  );
}

export async function deactivate() {
  // The client logs a server that does not stop in time, and then ends it.
  if (client?.isRunning()) await client.dispose().catch(() => {});
}

/** @param {import("vscode").LogOutputChannel} outputChannel */
async function start(outputChannel) {
  const command = workspace.getConfiguration("rulewright").get("path", "") || "rulewright";
  const documentSelector = [{ scheme: "file", language: "yaml" }];
  client = new LanguageClient("rulewright", { command, args: ["lsp"] }, { documentSelector, outputChannel });
  await client.start().catch(() => void offerSetting(command));
}

/** @param {string} command */
async function offerSetting(command) {
  const message = `"${command} lsp" did not start. Install rulewright with its lsp extra, or set the program's full path.`;
  if (await window.showErrorMessage(message, "Set the path")) {
    await commands.executeCommand("workbench.action.openSettings", "rulewright.path");
  }
}
