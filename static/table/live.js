// What every live page runs.
import "./panes.js";
import "./commands.js";
