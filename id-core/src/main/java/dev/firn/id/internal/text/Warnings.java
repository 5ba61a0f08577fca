package dev.firn.id.internal.text;

import java.util.AbstractList;
import java.util.List;

/**
 * A generator's warnings. Users see a list of texts; the starter also needs to know what
 * each is about.
 */
public final class Warnings extends AbstractList<String> {

	private final List<Warning> warnings;

	public Warnings(List<Warning> warnings) {
		this.warnings = List.copyOf(warnings);
	}

	/** Returns the warnings of a status, which a test may have made from plain texts. */
	public static List<Warning> in(List<String> texts) {
		return (texts instanceof Warnings known) ? known.warnings
				: texts.stream().map((text) -> new Warning(Topic.OTHER, text)).toList();
	}

	@Override
	public String get(int index) {
		return this.warnings.get(index).text();
	}

	@Override
	public int size() {
		return this.warnings.size();
	}

	/** One warning, and what it is about. */
	public record Warning(Topic topic, String text) {
	}

	/** What a warning is about. */
	public enum Topic {

		CLOCK, RENEWAL, HEARTBEAT, SKEW, LAYOUT, MEMORY, OTHER

	}

}
