package dev.firn.id.benchmarks.released;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.benchmarks.peers.Scratch;
import dev.firn.id.benchmarks.table.Spread;
import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.servers.Programs;

/**
 * The present id-core and the release's take turns of a few milliseconds in one JVM, with
 * a class loader each. The argument is the release's jar.
 */
public final class BesideTheRelease {

	private static final List<String> SCHEMES = List.of("`nextId()`", "A block counter", "UUIDv7");

	private static final int JVMS = 10;

	private static final int TURNS = 201;

	private BesideTheRelease() {
	}

	public static void main(String[] args) {
		List<Spread> ratios = SCHEMES.stream().map((scheme) -> new Spread()).toList();
		for (int jvm = 0; jvm < JVMS; jvm++) {
			List<String> lines = Programs
				.run(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
						System.getProperty("java.class.path"), OneJvm.class.getName(), args[0]))
				.lines()
				.toList();
			for (int i = 0; i < SCHEMES.size(); i++) {
				ratios.get(i).add(Double.parseDouble(lines.get(lines.size() - SCHEMES.size() + i)));
			}
		}
		Table table = new Table("One thread, in turns", "Present rate ÷ the release's");
		for (int i = 0; i < SCHEMES.size(); i++) {
			table.row(SCHEMES.get(i), ratios.get(i).format(3));
		}
		System.out.println(table);
	}

	/** Ends its output with the median ratio of each scheme. */
	public static final class OneJvm {

		@SuppressWarnings("UnusedVariable")
		private static volatile long sink;

		private OneJvm() {
		}

		public static void main(String[] args) throws Exception {
			try (Scratch directory = Scratch.create()) {
				List<LongSupplier> present = load(origin(SnowflakeGenerator.class),
						directory.path().resolve("present"));
				List<LongSupplier> released = load(Path.of(args[0]).toUri().toURL(),
						directory.path().resolve("released"));
				for (int i = 0; i < SCHEMES.size(); i++) {
					Spread ratios = new Spread();
					for (int turn = -50; turn < TURNS; turn++) {
						boolean presentFirst = turn % 2 == 0;
						double first = time((presentFirst ? present : released).get(i));
						double second = time((presentFirst ? released : present).get(i));
						if (turn >= 0) {
							ratios.add(presentFirst ? second / first : first / second);
						}
					}
					System.out.println(ratios.median());
				}
			}
		}

		private static long time(LongSupplier turn) {
			long began = System.nanoTime();
			sink = turn.getAsLong();
			return System.nanoTime() - began;
		}

		@SuppressWarnings("unchecked")
		private static List<LongSupplier> load(URL core, Path directory) throws ReflectiveOperationException {
			ClassLoader loader = new URLClassLoader(new URL[] { core, origin(Loops.class) },
					ClassLoader.getPlatformClassLoader());
			return ((Function<Path, List<LongSupplier>>) loader.loadClass(Loops.class.getName())
				.getConstructor()
				.newInstance()).apply(directory);
		}

		private static URL origin(Class<?> type) {
			return type.getProtectionDomain().getCodeSource().getLocation();
		}

	}

}
