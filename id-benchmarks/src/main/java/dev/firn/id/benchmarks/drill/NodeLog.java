package dev.firn.id.benchmarks.drill;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The log of one node of a deploy.
 *
 * @param file what the node wrote to standard error
 * @param build what the node was meant to run on
 */
record NodeLog(Path file, Build build) {

	/** No store forgets anything in a deploy, so each of these is a false alarm. */
	private static final List<String> INCIDENTS = List.of("LEDGER_WENT_BACK", "NUMBER_SHARED", "COUNTER_WENT_BACK",
			"STORE_COPIED");

	/** Returns what the log shows to be wrong. */
	List<String> faults() throws IOException {
		List<String> lines = Files.readAllLines(this.file);
		List<String> faults = new ArrayList<>();
		if (lines.stream().noneMatch((line) -> line.endsWith(Node.ORIGIN + this.build.jar()))) {
			faults.add(this.file + " does not show that the node ran on " + this.build.jar() + ".");
		}
		lines.stream()
			.filter((line) -> INCIDENTS.stream().anyMatch(line::contains))
			.forEach((line) -> faults.add(this.file + " reports an incident: " + line));
		return faults;
	}

}
