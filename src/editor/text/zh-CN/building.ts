import type { building as english } from "../en/building.ts";
import type { Translation } from "../text.ts";

export const building: Translation<typeof english> = {
  "build.command": "为游戏引擎构建…",
  "build.title": "为游戏引擎构建",
  "build.help": "文件夹中的每张图，包括其所有变体。",
  "build.zip": "构建一次",
  "build.target": "引擎",
  "build.release": "发布版：不能录制，也不能实时观察",
  "build.namespace": "命名空间",
  "build.namespace.wrong": "请写成 MyGame.AI 这样的形式。",
  "build.download": "下载 zip",
  "build.progress": "正在构建第 {index} 个，共 {total} 个…",
  "build.zipped": "zip 中有 {count} 张图。",
  "build.nothing": "没有可以构建的图。",
  "build.hasErrors": "未构建：它或它引用的文件有错误。",
  "build.onSave": "每次保存时构建",
  "build.output": "{name}，输出到 {path}",
  "build.setUp": "在文件夹中放一个名为 {name} 的文件，每次保存就会直接构建到游戏中：",
  "build.needsServer": "请用“statewood edit”打开文件夹，并在其中放一个名为 {name} 的文件：",
  "build.done": "已构建",
  "build.done.help": "所有已保存的图都已构建到游戏中。",
  "build.building": "构建中",
  "build.building.help": "正在为游戏构建已保存的图。",
  "build.failed": "未构建",
  "build.failed.help": "未能构建的图，在游戏中保留上一次成功的输出。",
};
