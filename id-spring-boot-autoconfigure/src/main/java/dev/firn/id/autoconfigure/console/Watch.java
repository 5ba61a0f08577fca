package dev.firn.id.autoconfigure.console;

import java.time.Duration;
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
 * each has held. It counts monotonic time, as the wall clock may be what is wrong.
 */
final class Watch implements SmartLifecycle {

	/** No bean, or it would take the place of the application's scheduler. */
	private final ThreadPoolTaskScheduler scheduler = new ThreadPoolTaskScheduler();

	private final Map<String, Long> firstSeen = new HashMap<>();

	private final Supplier<List<Finding>> findings;

	private final LongSupplier nanos;

	private volatile boolean running;

	Watch(Supplier<List<Finding>> findings, LongSupplier nanos) {
		this.findings = findings;
		this.nanos = nanos;
		this.scheduler.setThreadFactory((work) -> Background.daemon("firn-console", work));
	}

	/** Returns what is wrong now, as the page reads it. */
	synchronized List<Map<String, Object>> look() {
		List<Finding> found = this.findings.get();
		long now = this.nanos.getAsLong();
		this.firstSeen.keySet().retainAll(found.stream().map(Finding::key).toList());
		return found.stream().map((finding) -> {
			long age = now - this.firstSeen.computeIfAbsent(finding.key(), (key) -> now);
			return Map.<String, Object>of("key", finding.key(), "stopsIds", finding.stopsIds(), "title",
					finding.title(), "detail", finding.detail(), "remedy", finding.remedy(), "ageMillis",
					Duration.ofNanos(age).toMillis());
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

}
