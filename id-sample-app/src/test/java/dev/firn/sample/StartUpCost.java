package dev.firn.sample;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

import dev.firn.id.IdLayout;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.boot.context.metrics.buffering.BufferingApplicationStartup;
import org.springframework.boot.context.metrics.buffering.StartupTimeline.TimelineEvent;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.metrics.StartupStep;

/**
 * Measures what Firn adds to the start of the sample jar, in fresh JVMs that take turns
 * with and without its auto-configurations. The one argument is the number of pairs.
 */
public final class StartUpCost {

	private static final Path TARGET = Path.of("id-sample-app/target").toAbsolutePath();

	private static final String RESULT = "start-up ms:";

	private StartUpCost() {
	}

	public static void main(String[] args) throws IOException, InterruptedException {
		// The first start makes the tables, and fills the file cache.
		start(true);
		List<Times> on = new ArrayList<>();
		List<Times> off = new ArrayList<>();
		int pairs = Integer.parseInt(args[0]);
		for (int i = 0; i < 2 * pairs; i++) {
			boolean enabled = i % 4 == 0 || i % 4 == 3;
			Times times = start(enabled);
			System.out.println((enabled ? "on  " : "off ") + times);
			(enabled ? on : off).add(times);
		}
		print("on", on.stream().mapToDouble(Times::whole));
		print("off", off.stream().mapToDouble(Times::whole));
		print("difference in a pair",
				IntStream.range(0, pairs).mapToDouble((i) -> on.get(i).whole() - off.get(i).whole()));
		double[] shares = IntStream.range(0, pairs)
			.mapToDouble((i) -> 100 * (1 - off.get(i).whole() / on.get(i).whole()))
			.toArray();
		double mean = DoubleStream.of(shares).average().orElseThrow();
		double variance = DoubleStream.of(shares).map((it) -> (it - mean) * (it - mean)).sum() / (pairs - 1);
		System.out.printf(Locale.ROOT, "share of the start     mean %.1f%%, standard error %.1f%n", mean,
				Math.sqrt(variance / pairs));
		print("in Firn's beans", on.stream().mapToDouble(Times::firn));
	}

	private static Times start(boolean enabled) throws IOException, InterruptedException {
		Process process = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
				"-Dloader.path=test-classes", "-Dloader.main=" + OneStart.class.getName(), "-cp", "id-sample-app.jar",
				"org.springframework.boot.loader.launch.PropertiesLauncher", "--server.port=0",
				"--firn.enabled=" + enabled)
			.directory(TARGET.toFile())
			.redirectErrorStream(true)
			.start();
		String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
		if (process.waitFor() != 0 || output.contains("(source jdbc") != enabled) {
			throw new IllegalStateException("The sample did not start as asked:\n" + output);
		}
		String[] words = output.substring(output.indexOf(RESULT) + RESULT.length()).strip().split("\\s+", 3);
		return new Times(Double.parseDouble(words[0]), Double.parseDouble(words[1]));
	}

	private static void print(String name, DoubleStream millis) {
		double[] sorted = millis.sorted().toArray();
		double median = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
		System.out.printf(Locale.ROOT, "%-22s median %5.0f ms, from %5.0f to %5.0f%n", name, median, sorted[0],
				sorted[sorted.length - 1]);
	}

	private record Times(double whole, double firn) {
	}

	/** Starts the sample once, and prints the whole time and the time in Firn's beans. */
	public static final class OneStart {

		private OneStart() {
		}

		public static void main(String[] args) {
			long began = System.nanoTime();
			BufferingApplicationStartup startup = new BufferingApplicationStartup(10_000);
			SpringApplication application = new SpringApplication(SampleApplication.class);
			application.setApplicationStartup(startup);
			if (Arrays.asList(args).contains("--firn.enabled=false")) {
				// The sample cannot do without a layout, or a column for its typed id.
				application.setDefaultProperties(Map.of("spring.autoconfigure.exclude", firnsAutoConfigurations(),
						"spring.jpa.properties.firn.typed-ids", CustomerId.class.getName()));
				application.addInitializers(
						(context) -> context.getBeanFactory().registerSingleton("layout", IdLayout.DEFAULT));
			}
			ConfigurableApplicationContext context = application.run(args);
			double whole = (System.nanoTime() - began) / 1e6;
			System.out.println(RESULT + whole + " " + inFirn(startup.getBufferedTimeline().getEvents()));
			context.close();
		}

		private static String firnsAutoConfigurations() {
			return ImportCandidates.load(AutoConfiguration.class, OneStart.class.getClassLoader())
				.getCandidates()
				.stream()
				.filter((name) -> name.startsWith("dev.firn."))
				.collect(Collectors.joining(","));
		}

		/** Adds up the steps that name Firn, each without the steps inside it. */
		private static double inFirn(List<TimelineEvent> events) {
			Map<Long, Long> inside = new HashMap<>();
			events.forEach((event) -> inside.merge(event.getStartupStep().getParentId(), event.getDuration().toNanos(),
					Long::sum));
			return events.stream()
				.filter((event) -> namesFirn(event.getStartupStep()))
				.mapToLong((event) -> event.getDuration().toNanos()
						- inside.getOrDefault(event.getStartupStep().getId(), 0L))
				.sum() / 1e6;
		}

		private static boolean namesFirn(StartupStep step) {
			for (StartupStep.Tag tag : step.getTags()) {
				if (tag.getKey().matches("beanName|postProcessor")
						&& tag.getValue().matches("(firn|dev\\.firn\\.id\\.).*")) {
					return true;
				}
			}
			return false;
		}

	}

}
