package dev.firn.id.autoconfigure.actuator.console;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

import dev.firn.id.internal.host.Background;

import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Looks at the findings every second, so that a page opened later can tell since when
 * each has held. Ages are in monotonic time, as the wall clock may be what is wrong.
 */
final class Watch implements SmartLifecycle {

	/** No bean, or it would take the place of the application's scheduler. */
	private final ThreadPoolTaskScheduler scheduler = new ThreadPoolTaskScheduler();

	private final Map<String, Sighting> firstSeen = new HashMap<>();

	private final Supplier<List<Card>> findings;

	private final InstantSource clock;

	private final LongSupplier nanos;

	private volatile boolean running;

	Watch(Supplier<List<Card>> findings, InstantSource clock, LongSupplier nanos) {
		this.findings = findings;
		this.clock = clock;
		this.nanos = nanos;
		this.scheduler.setThreadFactory((work) -> Background.daemon("firn-console", work));
	}

	/** Returns what is wrong now, as the page reads it. */
	synchronized List<Map<String, Object>> look() {
		List<Card> found = this.findings.get();
		long now = this.nanos.getAsLong();
		this.firstSeen.keySet().retainAll(found.stream().map(Card::key).toList());
		return found.stream().map((finding) -> {
			Sighting first = this.firstSeen.computeIfAbsent(finding.key(),
					(key) -> new Sighting(this.clock.instant(), now));
			return Map.<String, Object>of("key", finding.key(), "stopsIds", finding.stopsIds(), "title",
					finding.title(), "effects", finding.effects(), "error", finding.error(), "remedy", finding.remedy(),
					"since", first.time().toString(), "ageMillis", Duration.ofNanos(now - first.nanos()).toMillis());
		}).toList();
	}

	@Override
	@SuppressWarnings("FutureReturnValueIgnored") // The scheduler logs a failure, and
													// goes on.
	public void start() {
		this.scheduler.initialize();
		this.scheduler.scheduleWithFixedDelay(this::look, Duration.ofSeconds(1));
		this.running = true;
	}

	@Override
	public void stop() {
		this.running = false;
		this.scheduler.shutdown();
	}

	@Override
	public boolean isRunning() {
		return this.running;
	}

	private record Sighting(Instant time, long nanos) {
	}

}
