package dev.firn.sample;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

import dev.firn.id.IdLayout;
import dev.firn.id.series.DocumentNumbers;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Measures Firn's share of the start of two applications, in fresh JVMs that take turns
 * with and without it. The small one has JPA on H2 and nothing else, and is compared with
 * a twin that has none of Firn's jars. The sample cannot do without those, so it is
 * compared with itself less the auto-configurations. The arguments are the number of
 * pairs, and {@code small}, {@code sample} or both.
 */
public final class StartUpCost {

	private static final Path TARGET = Path.of("target").toAbsolutePath();

	private static final Path WORK = TARGET.resolve("start-up");

	/** The sample's jars for the web, the actuator and other databases. */
	private static final Pattern NOT_IN_SMALL = Pattern.compile("(spring-web|tomcat-|jackson-(core|databind)"
			+ "|spring-boot-(actuator|health|micrometer|web|servlet|tomcat|http|jackson|jarmode)"
			+ "|micrometer-(core|registry|jakarta)|prometheus-|HdrHistogram|postgresql-|checker-|mariadb-).*");

	/** Firn's jars, and the one that only its starter brings. */
	private static final Pattern OF_FIRN = Pattern.compile("(id-|jackson-annotations-).*");

	private static final String RESULT = "start-up:";

	private StartUpCost() {
	}

	public static void main(String[] args) throws IOException, InterruptedException {
		Files.createDirectories(WORK);
		int pairs = Integer.parseInt(args[0]);
		for (String application : List.of(args).subList(1, args.length)) {
			System.out.println(application);
			switch (application) {
				case "small" -> {
					List<Path> jars = smallJars();
					compare(pairs, small("dev.firn.small.firn.WithFirn", jars.stream()), small(
							"dev.firn.small.plain.WithoutFirn", jars.stream().filter((jar) -> !matches(OF_FIRN, jar))));
				}
				case "sample" -> compare(pairs, sample(OneStart.class), sample(SampleWithoutFirn.class));
				default -> throw new IllegalArgumentException("Use small or sample, not " + application);
			}
		}
	}

	private static List<Path> smallJars() throws IOException {
		List<Path> jars = new ArrayList<>();
		try (FileSystem sample = FileSystems.newFileSystem(TARGET.resolve("id-sample-app.jar"));
				Stream<Path> all = Files.list(sample.getPath("BOOT-INF/lib"))) {
			for (Path jar : all.filter((it) -> !matches(NOT_IN_SMALL, it)).sorted().toList()) {
				jars.add(Files.copy(jar, WORK.resolve(jar.getFileName().toString()),
						StandardCopyOption.REPLACE_EXISTING));
			}
		}
		return jars;
	}

	private static boolean matches(Pattern names, Path jar) {
		return names.matcher(jar.getFileName().toString()).matches();
	}

	private static List<String> small(String application, Stream<Path> jars) {
		String classPath = Stream.concat(Stream.of(TARGET.resolve("test-classes")), jars)
			.map(Path::toString)
			.collect(Collectors.joining(File.pathSeparator));
		return List.of("-cp", classPath, OneStart.class.getName(), application,
				"--spring.datasource.url=jdbc:h2:file:./" + application + ";DB_CLOSE_ON_EXIT=FALSE",
				"--spring.jpa.hibernate.ddl-auto=update");
	}

	private static List<String> sample(Class<?> main) {
		return List.of("-Dloader.path=" + TARGET.resolve("test-classes"), "-Dloader.main=" + main.getName(), "-cp",
				TARGET.resolve("id-sample-app.jar").toString(),
				"org.springframework.boot.loader.launch.PropertiesLauncher", "dev.firn.sample.SampleApplication",
				"--server.port=0");
	}

	private static void compare(int count, List<String> with, List<String> without)
			throws IOException, InterruptedException {
		// The first starts make the tables, and fill the file cache.
		start(with, true);
		start(without, false);
		List<Pair> pairs = new ArrayList<>();
		for (int i = 0; i < count; i++) {
			Start early = (i % 2 == 0) ? start(with, true) : start(without, false);
			Pair pair = (i % 2 == 0) ? new Pair(early, start(without, false)) : new Pair(start(with, true), early);
			System.out.printf(Locale.ROOT, "  %.0f ms with Firn, %.0f without%n", pair.with().millis(),
					pair.without().millis());
			pairs.add(pair);
		}
		print("time, ms", pairs, Start::millis);
		print("main thread's CPU, ms", pairs, Start::cpuMillis);
		print("classes loaded", pairs, Start::classes);
	}

	private static Start start(List<String> arguments, boolean withFirn) throws IOException, InterruptedException {
		List<String> command = new ArrayList<>(arguments);
		command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
		Process process = new ProcessBuilder(command).directory(WORK.toFile()).redirectErrorStream(true).start();
		String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
		if (process.waitFor() != 0 || output.contains("(source jdbc") != withFirn) {
			throw new IllegalStateException("The application did not start as asked:\n" + output);
		}
		String[] words = output.substring(output.indexOf(RESULT) + RESULT.length()).strip().split("\\s+", 4);
		return new Start(Long.parseLong(words[0]) / 1e6, Long.parseLong(words[1]) / 1e6, Long.parseLong(words[2]));
	}

	private static void print(String name, List<Pair> pairs, ToDoubleFunction<Start> measure) {
		double[] shares = pairs.stream()
			.mapToDouble((it) -> 100 * (1 - measure.applyAsDouble(it.without()) / measure.applyAsDouble(it.with())))
			.toArray();
		double mean = DoubleStream.of(shares).average().orElseThrow();
		double variance = DoubleStream.of(shares).map((it) -> (it - mean) * (it - mean)).sum() / (shares.length - 1);
		System.out.printf(Locale.ROOT,
				"%-22s medians %6.0f with Firn, %6.0f without; Firn's share %.1f%%, standard error %.1f%n", name,
				median(pairs.stream().map(Pair::with).mapToDouble(measure)),
				median(pairs.stream().map(Pair::without).mapToDouble(measure)), mean,
				Math.sqrt(variance / shares.length));
	}

	private static double median(DoubleStream values) {
		double[] sorted = values.sorted().toArray();
		return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
	}

	private record Start(double millis, double cpuMillis, long classes) {
	}

	private record Pair(Start with, Start without) {
	}

	/**
	 * Starts the application that the first argument names, and prints what that took.
	 */
	public static final class OneStart {

		private OneStart() {
		}

		public static void main(String[] args) throws ClassNotFoundException {
			long began = System.nanoTime();
			run(new SpringApplication(Class.forName(args[0])), args, began);
		}

		static void run(SpringApplication application, String[] args, long began) {
			ConfigurableApplicationContext context = application.run(args);
			long nanos = System.nanoTime() - began;
			long cpuNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
			long classes = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
			System.out.println(RESULT + nanos + " " + cpuNanos + " " + classes);
			context.close();
		}

	}

	/** Starts the sample with stand-ins for what it cannot start without. */
	public static final class SampleWithoutFirn {

		private SampleWithoutFirn() {
		}

		public static void main(String[] args) {
			long began = System.nanoTime();
			SpringApplication application = new SpringApplication(SampleApplication.class);
			application.setDefaultProperties(Map.of("spring.autoconfigure.exclude", firnsAutoConfigurations(),
					"spring.jpa.properties.firn.typed-ids", CustomerId.class.getName()));
			application.addInitializers((context) -> {
				context.getBeanFactory().registerSingleton("layout", IdLayout.DEFAULT);
				context.getBeanFactory().registerSingleton("numbers", DocumentNumbers.builder().build());
			});
			OneStart.run(application, args, began);
		}

		private static String firnsAutoConfigurations() {
			return ImportCandidates.load(AutoConfiguration.class, SampleWithoutFirn.class.getClassLoader())
				.getCandidates()
				.stream()
				.filter((name) -> name.startsWith("dev.firn."))
				.collect(Collectors.joining(","));
		}

	}

}
