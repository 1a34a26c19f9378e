// A changelog says what changed for users, with no commit hashes or lists of dependencies.
module.exports = {
  getReleaseLine: async ({ summary }) => `- ${summary.replace(/\n(?=.)/g, '\n  ')}\n`,
  getDependencyReleaseLine: async () => '',
};
