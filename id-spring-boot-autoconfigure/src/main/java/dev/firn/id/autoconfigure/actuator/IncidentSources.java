package dev.firn.id.autoconfigure.actuator;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.node.NamedGenerators;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incidents;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.series.DocumentNumbers;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * The incidents of the application's generators and counters, together. The beans are
 * looked up late, since a meter registry can be needed to build their DataSource.
 */
public final class IncidentSources implements SmartInitializingSingleton, HealthPart {

	private final ConfigurableListableBeanFactory beans;

	private volatile List<Incidents> sources = List.of();

	private volatile Map<Incidents, String> generatorNames = Map.of();

	public IncidentSources(ConfigurableListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public void afterSingletonsInstantiated() {
		this.generatorNames = this.beans.getBean(NamedGenerators.class)
			.all()
			.stream()
			.collect(HashMap::new, (names, one) -> names.put(one.generator().incidents(), one.name()), Map::putAll);
		this.sources = Stream
			.concat(this.beans.getBeanProvider(SnowflakeGenerator.class).stream().map(SnowflakeGenerator::incidents),
					ofCountersAndSeries())
			// A test's mock has none.
			.filter(Objects::nonNull)
			.distinct()
			.toList();
		this.beans.getBeanProvider(SnowflakeGenerator.class).ifUnique(this::keepCountersIncidentsWith);
	}

	/**
	 * Passes the incidents of counters and series to the generator, which stores them in
	 * the ledger, where nodes that use no counter see them too. The counters are closed
	 * before the generator, as their last check may find one more.
	 */
	private void keepCountersIncidentsWith(SnowflakeGenerator generator) {
		ofCountersAndSeries().forEach((incidents) -> {
			if (incidents instanceof IncidentLog from && generator.incidents() instanceof IncidentLog to) {
				from.onChange(() -> to.remember(from.latest()));
				to.remember(from.latest());
			}
		});
		for (String generatorName : this.beans.getBeanNamesForType(SnowflakeGenerator.class)) {
			for (String countersName : this.beans.getBeanNamesForType(BlockCounters.class)) {
				this.beans.registerDependentBean(generatorName, countersName);
			}
		}
	}

	private Stream<Incidents> ofCountersAndSeries() {
		return Stream.concat(this.beans.getBeanProvider(BlockCounters.class).stream().map(BlockCounters::incidents),
				this.beans.getBeanProvider(DocumentNumbers.class).stream().map(DocumentNumbers::incidents));
	}

	long count(Incident.Kind kind) {
		return this.sources.stream().mapToLong((source) -> source.count(kind)).sum();
	}

	void subscribe(Consumer<Incident> listener) {
		this.sources.forEach((source) -> source.subscribe(listener));
	}

	@Override
	public void addTo(HealthReport report) {
		List<Shown> all = this.sources.stream()
			.flatMap((source) -> source.latest().stream().map((it) -> new Shown(it, this.generatorNames.get(source))))
			.distinct()
			.toList();
		report.detail("incidents",
				IncidentLog.latestOf(all, Shown::incident)
					.stream()
					.map((it) -> details(it.incident(), it.generator()))
					.toList());
	}

	/** Ids are text, which JavaScript does not round. */
	private static Map<String, Object> details(Incident incident, @Nullable String generator) {
		Map<String, Object> details = new LinkedHashMap<>();
		details.put("kind", incident.kind().name());
		details.put("at", incident.at().toString());
		Optional.ofNullable(generator).ifPresent((name) -> details.put("generator", name));
		Optional.ofNullable(incident.number()).ifPresent((number) -> details.put("number", number));
		Optional.ofNullable(incident.counter()).ifPresent((counter) -> details.put("counter", counter));
		Optional.ofNullable(incident.fromId()).ifPresent((id) -> details.put("fromId", id.toString()));
		Optional.ofNullable(incident.toId()).ifPresent((id) -> details.put("toId", id.toString()));
		return details;
	}

	private record Shown(Incident incident, @Nullable String generator) {
	}

}
