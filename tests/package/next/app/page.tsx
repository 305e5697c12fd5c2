export { default } from "../manual/game";
