package dev.firn.id.autoconfigure.properties;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

import dev.firn.id.internal.text.Text;

/** Finds the key that a mistyped, misplaced or foreign one most likely means. */
public final class NearestKey {

	private NearestKey() {
	}

	public static String to(String typed, List<String> keys) {
		String whole = inOurWords(typed.substring(typed.indexOf('.') + 1));
		String last = inOurWords(typed.substring(typed.lastIndexOf('.') + 1));
		return Collections.min(keys, Comparator.comparingDouble((key) -> distance(whole, last, key)));
	}

	/** Translates the terms of other generators. */
	private static String inOurWords(String name) {
		return PropertyText.uniform(Text.brief(name))
			.replaceAll("worker|machine|instance|shard|datacenter", "node")
			.replace("nodeid", "nodenumber")
			.replace("sequence", "counter")
			.replace("timestamp", "time");
	}

	/**
	 * A match of the whole key is best, then one of its end, and last the same name under
	 * another heading.
	 */
	private static double distance(String whole, String last, String key) {
		String keyWhole = PropertyText.uniform(key.substring(key.indexOf('.') + 1));
		String keyLast = PropertyText.uniform(key.substring(key.lastIndexOf('.') + 1));
		return Math.min(edits(whole, keyWhole), Math.min(edits(whole, keyLast) + 0.1, edits(last, keyLast) + 0.2));
	}

	/** Returns the Levenshtein distance as a share of the longer text. */
	private static double edits(String from, String to) {
		int[] row = IntStream.rangeClosed(0, to.length()).toArray();
		for (int i = 1; i <= from.length(); i++) {
			int diagonal = row[0];
			row[0] = i;
			for (int j = 1; j <= to.length(); j++) {
				int replaced = diagonal + ((from.charAt(i - 1) == to.charAt(j - 1)) ? 0 : 1);
				diagonal = row[j];
				row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
			}
		}
		return (double) row[to.length()] / Math.max(from.length(), to.length());
	}

}
