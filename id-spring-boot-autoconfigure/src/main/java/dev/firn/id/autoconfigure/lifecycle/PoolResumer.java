package dev.firn.id.autoconfigure.lifecycle;

import java.util.List;

import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.Lifecycle;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;

/**
 * Resumes the Hikari pools that Boot 3.5 suspends as the context closes. The release and
 * the numbers for destroy methods come later, and would wait for a connection in vain.
 * Boot 4 leaves a closing context's pools running.
 */
final class PoolResumer implements SmartLifecycle, ApplicationListener<ContextClosedEvent> {

	private final ApplicationContext context;

	private volatile List<Lifecycle> runningAtClose = List.of();

	PoolResumer(ApplicationContext context) {
		this.context = context;
	}

	@Override
	public void onApplicationEvent(ContextClosedEvent event) {
		if (event.getApplicationContext().equals(this.context)) {
			this.runningAtClose = PoolLifecycles.in(this.context).filter(Lifecycle::isRunning).toList();
		}
	}

	@Override
	public void start() {
	}

	@Override
	public void stop() {
		this.runningAtClose.forEach(Lifecycle::start);
	}

	@Override
	public boolean isRunning() {
		return true;
	}

	@Override
	public int getPhase() {
		return -1;
	}

}
