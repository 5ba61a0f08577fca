package com.example.console;

import java.util.function.Supplier;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.CsrfTokenRequestHandler;
import org.springframework.security.web.csrf.XorCsrfTokenRequestAttributeHandler;

/**
 * As Spring Security 7's {@code csrf.spa()}, on both lines: a page is given the token
 * masked, but a header must have it plain.
 */
final class SpaTokens implements CsrfTokenRequestHandler {

	@Override
	public void handle(HttpServletRequest request, HttpServletResponse response, Supplier<CsrfToken> token) {
		new XorCsrfTokenRequestAttributeHandler().handle(request, response, token);
	}

}
