package dev.firn.id.benchmarks.drill;

import java.io.File;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One build of id-core, for nodes to run on.
 *
 * @param name what to call it in logs and tables
 * @param jar its classes
 */
record Build(String name, Path jar) {

	static Build current() {
		return new Build("current", Node.origin());
	}

	/** This JVM's class path, with the jar in place of the current one. */
	String classPath() {
		return Pattern.compile(File.pathSeparator)
			.splitAsStream(System.getProperty("java.class.path"))
			.map(Path::of)
			.map((entry) -> (isCurrent(entry) ? this.jar : entry).toString())
			.collect(Collectors.joining(File.pathSeparator));
	}

	private static boolean isCurrent(Path entry) {
		return entry.toAbsolutePath().normalize().equals(Node.origin());
	}

}
