package dev.firn.id.autoconfigure.actuator.console;

import dev.firn.id.autoconfigure.FirnActuatorAutoConfiguration;
import dev.firn.id.autoconfigure.actuator.NodeHealth;
import dev.firn.id.autoconfigure.series.SeriesReport;
import dev.firn.id.autoconfigure.typed.PublicNumbers;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.BlockStore;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.actuate.autoconfigure.endpoint.expose.EndpointExposure;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.boot.actuate.endpoint.EndpointAccessResolver;
import org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.core.env.Environment;

/** The {@code firnconsole} endpoint. Nothing of it runs until it is exposed. */
@AutoConfiguration(after = FirnActuatorAutoConfiguration.class,
		afterName = "dev.firn.id.autoconfigure.web.FirnWebAutoConfiguration")
@ConditionalOnWebApplication
@ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
@ConditionalOnBean(NodeHealth.class)
@ConditionalOnAvailableEndpoint(endpoint = ConsoleEndpoint.class, exposure = EndpointExposure.WEB)
@ImportRuntimeHints(PageFiles.Hints.class)
final class FirnConsoleAutoConfiguration {

	@Bean
	FleetView firnConsoleFleet(NodeHealth health) {
		return new FleetView(health);
	}

	@Bean
	NodeView firnConsoleNode(NodeHealth health, FleetView fleet, ObjectProvider<BlockCounters> counters,
			ObjectProvider<BlockStore> stores) {
		return new NodeView(health, fleet, counters, stores);
	}

	@Bean
	Watch firnConsoleWatch(NodeView node) {
		return new Watch(node::findings, node::time, System::nanoTime);
	}

	@Bean
	@ConditionalOnBean(name = "firnIdApi")
	Abilities.ApiPath firnConsoleIdApi(@Value("#{@firnIdApi.basePath()}") String path) {
		return new Abilities.ApiPath(path);
	}

	@Bean
	Abilities firnConsoleAbilities(EndpointAccessResolver access, ObjectProvider<PathMappedEndpoints> paths,
			ObjectProvider<Abilities.ApiPath> idApi, Environment environment) {
		boolean samePort = ManagementPortType.get(environment) == ManagementPortType.SAME;
		return new Abilities(access, paths, samePort ? idApi.getIfAvailable() : null);
	}

	@Bean
	ConsoleEndpoint firnConsoleEndpoint(NodeView node, FleetView fleet, Watch watch, Abilities abilities,
			ObjectProvider<PublicNumbers> numbers, ObjectProvider<SeriesReport> series) {
		return new ConsoleEndpoint(node, fleet, watch, abilities, numbers, series);
	}

	@Bean
	@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
	@ConditionalOnClass(name = "org.springframework.security.web.csrf.CsrfToken")
	ServletCsrfExtension firnConsoleServletCsrf(ConsoleEndpoint console) {
		return new ServletCsrfExtension(console);
	}

	@Bean
	@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
	@ConditionalOnClass(name = "org.springframework.security.web.server.csrf.CsrfToken")
	ReactiveCsrfExtension firnConsoleReactiveCsrf(ConsoleEndpoint console) {
		return new ReactiveCsrfExtension(console);
	}

}
