declare module "node-gyp-build" {
  export default function loadAddon(packageFolder: string): unknown;
}
