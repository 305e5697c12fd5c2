// By default a build also asks the network whether Next should be upgraded.
export default { experimental: { agentUpgrade: false } };
