package dev.firn.sample;

import org.springframework.boot.actuate.endpoint.EndpointId;
import org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.server.ResponseStatusException;

/**
 * Shows Firn's console at the root too. A forward goes around security rules for the
 * actuator's path, so an application that has any should redirect instead.
 */
@Controller
class HomePage {

	private final PathMappedEndpoints endpoints;

	HomePage(PathMappedEndpoints endpoints) {
		this.endpoints = endpoints;
	}

	@RequestMapping({ "/", "/index.html" })
	String console() {
		String path = this.endpoints.getPath(EndpointId.of("firnconsole"));
		if (path == null) {
			throw new ResponseStatusException(HttpStatus.NOT_FOUND, "The endpoint firnconsole is not exposed.");
		}
		return "forward:" + path;
	}

}
