#pragma once

#include <string>

#include <boost/json/parse.hpp>

#include "server/web/site.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::server {

class Web : public Store {
protected:
    HttpResponse send_request(const std::string& target, const char* host = "example.org:7465",
                              bool secure = false) {
        return handle_site_request({secret}, {target, host, secure}, *database);
    }

    boost::json::value get_json(const std::string& target) {
        return boost::json::parse(send_request(target).body);
    }
};

}  // namespace stampede::server
