package dev.firn.id.autoconfigure.actuator;

import java.util.concurrent.atomic.AtomicBoolean;

import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextRefreshedEvent;

/**
 * Publishes each incident as an application event. It begins after the refresh, when
 * every listener is registered, with the incidents that came before.
 */
public final class IncidentEvents implements ApplicationListener<ContextRefreshedEvent> {

	private final IncidentSources sources;

	private final ApplicationContext context;

	private final AtomicBoolean begun = new AtomicBoolean();

	public IncidentEvents(IncidentSources sources, ApplicationContext context) {
		this.sources = sources;
		this.context = context;
	}

	@Override
	public void onApplicationEvent(ContextRefreshedEvent event) {
		// A child context's refresh is heard here too, and can come first.
		if (event.getApplicationContext().equals(this.context) && !this.begun.getAndSet(true)) {
			this.sources.subscribe(this.context::publishEvent);
		}
	}

}
