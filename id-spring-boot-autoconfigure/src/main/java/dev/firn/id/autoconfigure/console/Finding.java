package dev.firn.id.autoconfigure.console;

/**
 * One thing that is wrong on this node.
 *
 * @param key the same for as long as the trouble lasts, whatever its words
 * @param stopsIds whether callers are refused
 * @param title what is wrong
 * @param detail what health says of it
 * @param remedy what to do
 */
record Finding(String key, boolean stopsIds, String title, String detail, String remedy) {

}
