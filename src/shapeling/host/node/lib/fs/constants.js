// https://nodejs.org/api/fs.html#fs-constants
"use strict";

const constants = Object.setPrototypeOf(require("node/bindings/paths").constants(), null);

["EXCL", "FICLONE", "FICLONE_FORCE"].forEach((name, bit) => {
  constants[`COPYFILE_${name}`] = constants[`UV_FS_COPYFILE_${name}`] = 1 << bit;
});
["UNKNOWN", "FILE", "DIR", "LINK", "FIFO", "SOCKET", "CHAR", "BLOCK"].forEach((name, type) => {
  constants[`UV_DIRENT_${name}`] = type;
});

module.exports = Object.assign(constants, {
  UV_FS_O_FILEMAP: 0,
  UV_FS_SYMLINK_DIR: 1,
  UV_FS_SYMLINK_JUNCTION: 2,
});
