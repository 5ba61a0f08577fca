package dev.firn.id.migration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The code under one heading of docs/migration.md, which remembers the blocks that were
 * asked for.
 */
final class Recipe {

	private static final Pattern HEADING_OR_BLOCK = Pattern.compile(
			"^#+ (?<heading>[^\\n]+)|^ *```(?<language>[^\\n]*)\\n(?<code>.*?)^ *```",
			Pattern.MULTILINE | Pattern.DOTALL);

	/** Any other block must be run, so that SQL cannot hide under another label. */
	private static final Set<String> NOT_RUN = Set.of("diff", "yaml", "sh");

	private final List<String> blocks;

	private final Set<Integer> used = new TreeSet<>();

	Recipe(List<String> blocks) {
		this.blocks = blocks;
	}

	static Map<String, List<String>> blocksByHeading() throws IOException {
		Map<String, List<String>> recipes = new LinkedHashMap<>();
		String heading = "";
		Matcher found = HEADING_OR_BLOCK.matcher(Files.readString(Path.of("../docs/migration.md")));
		while (found.find()) {
			if (found.group("heading") != null) {
				heading = found.group("heading");
			}
			else if (!NOT_RUN.contains(found.group("language"))) {
				recipes.computeIfAbsent(heading, (unused) -> new ArrayList<>())
					.add(found.group("code").stripTrailing().stripIndent());
			}
		}
		return recipes;
	}

	/** Counts from 1. */
	String block(int number) {
		this.used.add(number);
		return this.blocks.get(number - 1);
	}

	void requireEveryBlockWasRun() {
		assertThat(this.used).as("the blocks that were run").hasSameSizeAs(this.blocks);
	}

}
