package dev.firn.id.block;

import org.jspecify.annotations.Nullable;

/**
 * One counter on this node.
 *
 * @param name the counter's name
 * @param remaining how many numbers are in memory
 * @param trouble why no more can be fetched, or null if nothing is known to be wrong
 * @param halted whether the store answers, and Firn refuses to go on until someone acts
 */
public record CounterStatus(String name, long remaining, @Nullable String trouble, boolean halted) {

	/** For a counter that has not halted. */
	public CounterStatus(String name, long remaining, @Nullable String trouble) {
		this(name, remaining, trouble, false);
	}

	/** Returns whether callers are being refused. */
	public boolean isExhausted() {
		return this.remaining == 0 && this.trouble != null;
	}

}
